// Command ordinary is the JSON example on aws-lambda-go alone, to measure beside it.
package main

import (
	"encoding/base64"
	"encoding/json"
	"fmt"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambda"
)

func main() {
	lambda.Start(func(event events.KafkaEvent) error {
		for _, records := range event.Records {
			for _, record := range records {
				key, err := base64.StdEncoding.DecodeString(record.Key)
				if err != nil {
					return err
				}
				value, err := base64.StdEncoding.DecodeString(record.Value)
				if err != nil {
					return err
				}
				var order struct {
					ID       int64  `json:"id"`
					Customer string `json:"customer"`
				}
				if err := json.Unmarshal(value, &order); err != nil {
					return err
				}
				fmt.Println("saved", string(key), order.ID, order.Customer)
			}
		}
		return nil
	})
}
