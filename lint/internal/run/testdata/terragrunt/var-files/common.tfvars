e = "common.tfvars"
