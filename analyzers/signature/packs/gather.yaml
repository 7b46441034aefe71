version: 1
signatures: []
