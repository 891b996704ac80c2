marked: true
