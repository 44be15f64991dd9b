packages:
  - packages/*
  - examples/*
  - scripts/bench

allowBuilds:
  esbuild: true

permissions:
  ai:
    skills: false
