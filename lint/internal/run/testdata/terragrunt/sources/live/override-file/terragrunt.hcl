terraform { source = "../../modules//echo" }
