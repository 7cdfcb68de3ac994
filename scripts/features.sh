# The features that the tests are built with. Sourced, not run.
#
# Not --all-features, which would also link the benchmarks' peers.
test_features=t3d-core/fonts,t3d-core/net,t3d-core/tiled,t3d-sound/ogg,t3d-sound/mp3,t3d-sound/flac,t3d-sound/tracker,t3d-sound/soundfont
