terraform { source = "../../modules//caller" }
