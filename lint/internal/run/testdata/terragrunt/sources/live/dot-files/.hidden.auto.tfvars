a = ".hidden.auto.tfvars"
