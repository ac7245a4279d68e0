weft_module(ecs USES core)
