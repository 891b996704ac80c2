c = "terraform.tfvars"
