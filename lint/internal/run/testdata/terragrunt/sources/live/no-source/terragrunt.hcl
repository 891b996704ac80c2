inputs = { a = "input" }
