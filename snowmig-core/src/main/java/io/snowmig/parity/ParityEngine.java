package io.snowmig.parity;

import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.extract.Extracts;
import io.snowmig.live.Drift;
import io.snowmig.parity.Verdict.Status;
import io.snowmig.run.ResultFiles;
import io.snowmig.warehouse.Failures;
import io.snowmig.warehouse.Job;
import io.snowmig.warehouse.QueryFailure;
import io.snowmig.warehouse.RelationName;
import io.snowmig.warehouse.Sessions;
import java.sql.Connection;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Compares outputs with their source's rows, a few at a time. An error or a timeout makes that one NOT_VERIFIED. */
public final class ParityEngine implements AutoCloseable {
    private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(15);

    private final Sessions warehouse;
    private final ParitySettings settings;
    private final Log log;
    private final Comparer comparer;

    /** @param connections gives a new connection each time, which the engine closes */
    public ParityEngine(Supplier<Connection> connections, ParitySettings settings, Log log) {
        this.warehouse = new Sessions(connections);
        this.settings = settings;
        this.log = log;
        this.comparer = new Comparer(warehouse, settings, log);
    }

    /** One verdict for each comparison, in order, under the name of the output's extract. */
    public List<Verdict> compare(List<Comparison> comparisons) {
        return new Batch(comparisons).run();
    }

    boolean showsValues() {
        return settings.showValues();
    }

    @Override
    public void close() {
        warehouse.close();
    }

    private final class Batch {
        private final List<Comparison> comparisons;
        private final Verdict[] verdicts;
        private final Surrogates surrogates = new Surrogates(comparer);
        private final Map<Job<Verdict>, String> running = new ConcurrentHashMap<>();
        private final AtomicReference<String> stoppedAt = new AtomicReference<>();
        private int done;
        private long reported = System.nanoTime();

        Batch(List<Comparison> comparisons) {
            this.comparisons = comparisons;
            this.verdicts = new Verdict[comparisons.size()];
        }

        List<Verdict> run() {
            Job.runAll(
                    SmallTargets.groups(comparisons, settings.parallelism()).stream()
                            .<Runnable>map(group -> () -> settle(group))
                            .toList(),
                    settings.parallelism());
            return List.of(verdicts);
        }

        private void settle(List<Integer> group) {
            List<RelationName> small = group.stream()
                    .map(comparisons::get)
                    .filter(comparison -> comparison.isSmall() && stoppedAt.get() == null)
                    .map(Comparison::target)
                    .toList();
            comparer.holding(small, () -> group.forEach(this::settle));
        }

        private void settle(int index) {
            Optional.ofNullable(settings.samples())
                    .ifPresent(folder -> ResultFiles.delete(folder.resolve(
                            Extracts.fileName(comparisons.get(index).name()))));
            Verdict verdict = attempt(comparisons.get(index));
            verdicts[index] = settings.showValues() ? verdict : verdict.withoutValues();
            if (verdict.status() == Status.FAIL
                    && settings.failFast()
                    && stoppedAt.compareAndSet(null, verdict.name())) {
                running.keySet().forEach(Job::close);
            }
            synchronized (this) {
                done++;
                log.debug("Parity of " + verdict.name() + ": " + verdict.status());
                report();
            }
        }

        private Verdict attempt(Comparison comparison) {
            String name = comparison.name();
            try {
                return stoppedAt.get() == null ? await(comparison) : stopped(name);
            } catch (Comparer.Unlike | Drift e) {
                return Verdict.unread(name, Status.FAIL, String.valueOf(e.getMessage()));
            } catch (QueryFailure | SnowmigException e) {
                return Verdict.unread(name, Status.NOT_VERIFIED, Failures.describe(e, settings.showValues()));
            } catch (RuntimeException e) {
                String cause =
                        settings.showValues() ? e.toString() : e.getClass().getName();
                return e instanceof CancellationException && stoppedAt.get() != null
                        ? stopped(name)
                        : Verdict.unread(
                                name, Status.NOT_VERIFIED, "The comparison failed (" + cause + "). Please report it.");
            }
        }

        private Verdict await(Comparison comparison) {
            long start = System.nanoTime();
            Job<Verdict> job = Job.start(() -> surrogates.compare(comparison));
            running.put(job, comparison.name());
            try (job) {
                for (Duration left = settings.timeout();
                        !left.isNegative();
                        left = settings.timeout().minusNanos(System.nanoTime() - start)) {
                    Optional<Verdict> verdict = job.resultWithin(Collections.min(List.of(left, BETWEEN_REPORTS)));
                    if (verdict.isPresent()) {
                        return verdict.get();
                    }
                    report();
                }
            } finally {
                running.remove(job);
            }
            return Verdict.unread(
                    comparison.name(),
                    Status.NOT_VERIFIED,
                    "The comparison timed out after " + settings.timeout().toSeconds()
                            + " s. Raise snowmig.queryTimeout.");
        }

        private Verdict stopped(String name) {
            return Verdict.unread(
                    name,
                    Status.NOT_VERIFIED,
                    "It was not compared: snowmig.failFast stopped at " + stoppedAt.get() + ".");
        }

        private synchronized void report() {
            if (System.nanoTime() - reported >= BETWEEN_REPORTS.toNanos() && done < verdicts.length) {
                reported = System.nanoTime();
                log.info("Compared " + done + " of " + verdicts.length
                        + (running.isEmpty() ? "" : "; now " + String.join(", ", new TreeSet<>(running.values()))));
            }
        }
    }
}
