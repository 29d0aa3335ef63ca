// Package examples has handlers in the folders below it, and the tests that run
// them under AWS's Runtime Interface Emulator. To build one for Lambda's
// provided.al2023 runtime:
//
//	CGO_ENABLED=0 GOOS=linux GOARCH=arm64 go build -tags lambda.norpc -trimpath -ldflags '-s -w' -o bootstrap ./json
package examples
