word = input()
print("Backwards: " + word[::-1] if word.isalpha() else "This input has no letters at all")
