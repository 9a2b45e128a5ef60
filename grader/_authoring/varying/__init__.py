"""New inputs for any assignment, made by varying those of its cases."""
