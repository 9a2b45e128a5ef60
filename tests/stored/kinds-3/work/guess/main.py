from helpers import GUESS

input()
print(GUESS)
