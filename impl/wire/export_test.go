package wire

// DecompressUpTo lets a test reach the limit with little data.
var DecompressUpTo = Compression.decompress
