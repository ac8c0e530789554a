tasks: []
