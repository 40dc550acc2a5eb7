datasets = declare_dependency(dependencies: [common, hullmark])
