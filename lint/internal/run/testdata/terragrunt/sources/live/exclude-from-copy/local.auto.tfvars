a = "local.auto.tfvars"
