filed = "terraform.tfvars"
