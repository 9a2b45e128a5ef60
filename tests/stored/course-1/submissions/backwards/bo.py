word = input()
print("Backwards: " + word[::-1][:5] if word.isalpha() else "That input has no letters at all")
