a = "parent.auto.tfvars"
