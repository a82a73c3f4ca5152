"""Each rule with its check, message and repair. A format picks rules and supplies the numbers."""
