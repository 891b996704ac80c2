filed = "a.auto.tfvars"
