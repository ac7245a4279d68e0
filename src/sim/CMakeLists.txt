weft_module(sim USES core ecs assets save)
