packages:
  - packages/*
  - examples/*
  - tests

# Pi supplies its own packages at run time. The root installs one copy of them for types and tests.
autoInstallPeers: false

allowBuilds:
  # Pi needs Node 22.19 or newer, so the workspace brings its own.
  node: true
  protobufjs: false
  "@google/genai": false
