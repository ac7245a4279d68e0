weft_module(scene USES core ecs assets save sim)
