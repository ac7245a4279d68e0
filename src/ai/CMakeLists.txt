weft_module(ai USES core ecs assets save sim scene)
