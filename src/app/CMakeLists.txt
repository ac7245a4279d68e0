weft_module(app USES core ecs assets save sim scene platform gpu draw ui)
