b = "child.auto.tfvars"
