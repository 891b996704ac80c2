a = ".kept.auto.tfvars"
