package parallel

import (
	"sync"
	"sync/atomic"
	"time"
)

const (
	// patience is how long a thread spins while it waits for another. It is a few times what it takes to wake one
	// that sleeps, since a helper must outlast the work that one thread does between jobs.
	patience = 150 * time.Microsecond

	// Helpers start at once for this many stalls in a row, then only after a pause for as many, and so on in turn.
	// The system moves a thread to an idle core only once it has seen two compete for some milliseconds.
	stallsPerTurn = 32
	stallPause    = 4 * time.Millisecond
	// A helper that does this many jobs has a core of its own.
	jobsWithoutStall = 16
)

// A Job is some numbered items of work. Threads are numbered too, and thread 0 is the one that called [Crew.Run].
type Job interface {
	// Do works on the items from one number up to another. If it returns false, no thread takes any more.
	Do(thread, from, to int) (goOn bool)
	// Finish follows a thread's last call to Do.
	Finish(thread int)
}

// A Crew runs a series of jobs that are too short to start threads for each. The zero Crew is ready for use.
//
// Each thread has its own share of a job's items, so that it finds them in its cache, and then helps with the
// others' shares. A thread that gets no core in time thus delays nothing. One that gets no job for a moment ends.
//
// Threads that take turns on one core only waste time in waiting for each other. That shows as a stall: a helper
// runs out of patience though no grain of the job takes that long. After many, thread 0 mostly works alone.
type Crew struct {
	gate   sync.RWMutex // helpers hold it for reading while they work
	job    Job
	grain  int
	shares []share

	helpers sync.WaitGroup
	alive   []*atomic.Bool // for each helper, whether it has a goroutine
	stalls  atomic.Int32   // in a row
	started time.Time      // when a helper last was

	halted  atomic.Bool // no thread may take more of the job
	_       [CacheLine]byte
	jobs    atomic.Int64 // how many have begun
	working atomic.Int32 // helpers
	running atomic.Bool  // Run has not returned
	ending  atomic.Bool  // Stop is waiting
}

// CacheLine is enough bytes to keep what different threads write from sharing a line, on any processor.
const CacheLine = 128

// A share is the items of one thread that no thread has taken yet.
type share struct {
	next atomic.Int64
	end  int64
	_    [CacheLine - 16]byte
}

// Run does the items of a job, a grain of them at a time, on up to some number of threads. It returns true when all are
// done, or false soon after the job has asked to halt. The helpers wait for the next job, so Stop must follow the last.
func (c *Crew) Run(job Job, items, grain, threads int) (done bool) {
	c.gate.Lock()
	c.job, c.grain = job, grain
	if threads > cap(c.shares) {
		c.shares = make([]share, threads)
	}
	c.shares = c.shares[:threads]
	for i := range int64(threads) {
		c.shares[i].next.Store(int64(items) * i / int64(threads))
		c.shares[i].end = int64(items) * (i + 1) / int64(threads)
	}
	c.halted.Store(false)
	c.gate.Unlock()
	c.running.Store(true)
	c.jobs.Add(1)
	c.startHelpers(threads - 1)

	c.work(0)
	spinUntil(func() bool { return c.working.Load() == 0 })
	c.gate.Lock() // sleeps if a helper is still at work
	c.job = nil
	c.gate.Unlock()
	c.running.Store(false)
	return !c.halted.Load()
}

// Stop ends the helpers' goroutines. The crew may be used again, and may be nil.
func (c *Crew) Stop() {
	if c == nil {
		return
	}
	c.halted.Store(true)
	c.ending.Store(true)
	c.helpers.Wait()
	c.ending.Store(false)
}

// startHelpers gives a goroutine to each of the first helpers that has none, unless the cores are busy.
func (c *Crew) startHelpers(count int) {
	for len(c.alive) < count {
		c.alive = append(c.alive, new(atomic.Bool))
	}
	stallsEach := int(c.stalls.Load()) / max(count, 1)
	coresAreBusy := stallsEach/stallsPerTurn%2 == 1
	if coresAreBusy && time.Since(c.started) < stallPause {
		return
	}
	for i, alive := range c.alive[:count] {
		if alive.Load() {
			continue
		}
		alive.Store(true)
		c.started = time.Now()
		c.helpers.Go(func() {
			c.help(1 + i)
			alive.Store(false)
		})
	}
}

// help works on each job that begins, for as long as they keep coming and have a share for the thread.
func (c *Crew) help(thread int) {
	var seen int64
	var grainTime time.Duration
	for jobs, wanted := 0, true; wanted; jobs++ {
		if jobs == jobsWithoutStall {
			c.stalls.Store(0)
		}
		if !spinUntil(func() bool { return c.jobs.Load() != seen || c.ending.Load() }) {
			if c.running.Load() && grainTime < patience/2 {
				c.stalls.Add(1)
			}
			return
		}
		if c.ending.Load() {
			return
		}
		seen = c.jobs.Load()
		if !c.gate.TryRLock() {
			continue // the job is over
		}
		c.working.Add(1)
		wanted = thread < len(c.shares)
		if wanted && c.job != nil {
			start := time.Now()
			grains := c.work(thread)
			grainTime = time.Since(start) / time.Duration(max(grains, 1))
		}
		c.gate.RUnlock()
		c.working.Add(-1)
	}
}

// work does what is left of a thread's own share, and then of the others. It returns how many grains that was.
func (c *Crew) work(thread int) (grains int) {
	job, grain := c.job, int64(c.grain)
	for i := range c.shares {
		s := &c.shares[(thread+i)%len(c.shares)]
		for s.next.Load() < s.end && !c.halted.Load() {
			from := s.next.Add(grain) - grain
			if from >= s.end {
				break
			}
			grains++
			if !job.Do(thread, int(from), int(min(from+grain, s.end))) {
				c.halted.Store(true)
			}
		}
	}
	if grains > 0 {
		job.Finish(thread)
	}
	return grains
}

// spinUntil waits a moment for a condition, and reports whether it came true.
func spinUntil(condition func() bool) bool {
	if condition() {
		return true
	}
	for start := time.Now(); time.Since(start) < patience; {
		if condition() {
			return true
		}
	}
	return false
}
