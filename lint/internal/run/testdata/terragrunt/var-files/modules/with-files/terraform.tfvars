a = "source"
b = "source"
