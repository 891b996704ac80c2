legacy: true
