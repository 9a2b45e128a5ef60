format: 1
dropped:
  unfair: The handout says otherwise
