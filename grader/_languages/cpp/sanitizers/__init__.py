"""Finding and explaining memory errors with AddressSanitizer and UndefinedBehaviorSanitizer."""
