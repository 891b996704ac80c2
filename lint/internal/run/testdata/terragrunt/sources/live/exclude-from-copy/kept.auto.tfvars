b = "kept.auto.tfvars"
