name = "copied"
