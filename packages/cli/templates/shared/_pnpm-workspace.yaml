# Only pnpm reads this file.
packages:
  - .
allowBuilds:
  esbuild: true
