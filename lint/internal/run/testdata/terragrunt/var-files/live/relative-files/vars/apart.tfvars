b = "apart.tfvars"
