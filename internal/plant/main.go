// Command plant plants faults one at a time, and times how long fuzzing takes to
// find each, beside blind byte mutation. `make faults` runs it at the root of a checkout.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/kafkaparity/kafkaparity/fuzz/faults"
)

var (
	seed     = flag.Uint64("seed", 1, "picks the faults, and seeds the campaigns")
	only     = flag.String("in", "", "plant only in this place: reference, consumer or wire")
	matching = regexp.MustCompile("")
	patience = flag.Duration("time", 20*time.Second, "how long to search for each")
	all      = flag.Bool("all", false, "plant every fault, which takes hours, and not a set")
	blind    = flag.Bool("blind", true, "also search by blind byte mutation")
)

// A place is where faults are planted.
type place struct {
	name  string
	count int
	// suites search for its faults. Those that the table of ordinary cases shows are too blatant to count.
	suites, ordinary string
}

const consumerSuites, ordinaryEvents = "consumer,json,avro,protobuf", "consumer/format-pairs"

var (
	inReference = place{"reference", 32, consumerSuites, ordinaryEvents}
	inConsumer  = place{"consumer", 32, consumerSuites + ",typed", ordinaryEvents}
	inWire      = place{"wire", 20, "wire", "wire/written"}
)

func placeOf(f faults.Fault) place {
	switch {
	case strings.HasPrefix(f.File, "impl/wire/"):
		return inWire
	case f.InGo():
		return inConsumer
	}
	return inReference
}

const medianGoal = 2 * time.Second

func main() {
	log.SetFlags(0)
	flag.TextVar(matching, "match", matching, "plant only faults whose file and change match this expression")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	if stop(); err != nil {
		log.Fatal(err)
	}
}

// A result has the times to find one fault. never stands for not found.
type result struct {
	guided, blind time.Duration
	// shownBy is the check that fails on a fault that the campaign missed, if any does.
	shownBy string
}

const never = time.Duration(1<<63 - 1)

func run(ctx context.Context) error {
	b, err := newBench(ctx)
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	// These are the very searches that follow, so what one of those finds is the fault's doing.
	for _, suites := range []string{inReference.suites, inConsumer.suites, inWire.suites} {
		if took, err := b.search(ctx, b.clean, suites, false); err != nil || took != never {
			return errors.Join(fmt.Errorf("a clean copy must give no finding in %s", suites), err)
		}
	}
	fmt.Printf("a clean copy gives no finding in %s\n\n%8s %8s  fault\n", *patience, "fuzz", "blind")
	catalogue, err := faults.ReadCatalogue()
	if err != nil {
		return err
	}
	candidates, err := b.candidates(ctx, catalogue, rand.New(rand.NewPCG(*seed, 0)))
	if err != nil {
		return err
	}
	var results []result
	planted, setAside := map[place]int{}, map[string]int{}
	for _, f := range candidates {
		where := placeOf(f)
		if planted[where] == where.count && !*all || *only != "" && *only != where.name {
			continue
		}
		if !matching.MatchString(f.Name()) {
			continue
		}
		if catalogue.Harmless.Has(f) {
			setAside["known to change nothing"]++
			continue
		}
		if catalogue.Unobserved.Has(f) {
			if err := b.requireTest(ctx, f); err != nil {
				return fmt.Errorf("%s: %w", f.Name(), err)
			}
			setAside["no oracle, and a unit test shows it"]++
			continue
		}
		r, unfit, err := b.try(ctx, f)
		if err != nil {
			return fmt.Errorf("%s:%d %s: %w", f.File, f.Line, f.Change, err)
		}
		if unfit != "" {
			setAside[unfit]++
			continue
		}
		planted[where]++
		results = append(results, r)
		fmt.Printf("%8s %8s  %s:%d  %s\n", show(r.guided), show(r.blind), f.File, f.Line, f.Change)
		if r.shownBy != "" {
			fmt.Printf("%17s  it changes behaviour: %s shows it\n", "", r.shownBy)
		}
	}
	if len(results) == 0 {
		return errors.New("no fault fits -in and -match")
	}
	fmt.Printf("\nset aside: %v\n", setAside)
	return summarise(results)
}

func (b *bench) try(ctx context.Context, f faults.Fault) (r result, unfit string, err error) {
	target, undo, err := b.plant(ctx, f)
	if errors.Is(err, errNoBuild) {
		return r, "does not compile", nil
	}
	if err != nil {
		return r, "", err
	}
	defer func() { err = errors.Join(err, undo()) }()
	if b.blatant(ctx, target, placeOf(f).ordinary) {
		return r, "shows on ordinary cases", ctx.Err()
	}
	if r.guided, err = b.search(ctx, target, placeOf(f).suites, false); err == nil && *blind {
		r.blind, err = b.search(ctx, target, placeOf(f).suites, true)
	}
	if r.guided == never {
		r.shownBy = b.shownBy(ctx, target, f)
	}
	return r, "", err
}

func show(d time.Duration) string {
	switch d {
	case 0:
		return "-"
	case never:
		return "missed"
	default:
		return fmt.Sprintf("%.1f s", d.Seconds())
	}
}

func summarise(results []result) error {
	var guided, blindly []time.Duration
	for _, r := range results {
		guided, blindly = append(guided, r.guided), append(blindly, r.blind)
	}
	line := func(name string, times []time.Duration) (missed int, median time.Duration) {
		slices.Sort(times)
		found, _ := slices.BinarySearch(times, never)
		fmt.Printf("%s: found %d of %d; median %s; slowest found %s\n", name, found, len(times), show(times[len(times)/2]), show(times[max(found-1, 0)]))
		return len(times) - found, times[len(times)/2]
	}
	missed, median := line("fuzz", guided)
	if *blind {
		line("blind", blindly)
	}
	if missed > 0 {
		return errors.New("improve the generators in general, or say in fuzz/faults/harmless.yaml why a missed fault changes nothing")
	}
	if median > medianGoal {
		return fmt.Errorf("the median is over %s", medianGoal)
	}
	return nil
}
