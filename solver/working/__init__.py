"""What a person would write down: terms, lines that check themselves, steps, documents."""
