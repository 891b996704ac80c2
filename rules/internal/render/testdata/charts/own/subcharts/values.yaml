packed: {port: 81}
