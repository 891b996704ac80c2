b = "unit"
c = "unit"
