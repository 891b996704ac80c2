locals { name = "prod" }
