c = "required.tfvars"
