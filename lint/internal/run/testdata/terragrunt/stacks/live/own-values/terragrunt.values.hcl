name = "written"
