import sys

print("Guess", flush=True)
sys.exit(42 if input() == open(sys.argv[1]).read().strip() else 43)
