word = input()
print("Backwards: " + word[::-1] if word.isalpha() else "Not a word")
