d = "optional.tfvars"
