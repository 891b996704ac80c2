b = ".hidden.auto.tfvars"
