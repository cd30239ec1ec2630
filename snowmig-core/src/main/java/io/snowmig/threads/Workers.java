package io.snowmig.threads;

import io.snowmig.diagnostic.SnowmigException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs work on threads whose stacks hold the deepest SQL that a server accepts. */
public final class Workers implements AutoCloseable {
    private static final long STACK_BYTES = 256L << 20;

    /** Enough to keep every core busy to the end, and few enough that handing them out costs nothing. */
    private static final int SHARES_FOR_A_THREAD = 256;

    private final int threads = Runtime.getRuntime().availableProcessors();
    private final ExecutorService pool = Executors.newFixedThreadPool(threads, task -> {
        Thread thread = new Thread(null, task, "snowmig-worker", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    });

    public static <R> R run(Supplier<R> work) {
        return map(List.of(work), Supplier::get).get(0);
    }

    /** As {@link #each}, on threads that end with it. */
    public static <T, R> List<R> map(List<T> inputs, Function<T, R> work) {
        try (Workers workers = new Workers()) {
            return workers.each(inputs, work);
        }
    }

    /** The results, in the order of the inputs. The first failure is thrown as it is. */
    public <T, R> List<R> each(List<T> inputs, Function<T, R> work) {
        int size = Math.max(1, inputs.size() / (threads * SHARES_FOR_A_THREAD));
        List<Future<List<R>>> shares = new ArrayList<>();
        for (int from = 0; from < inputs.size(); from += size) {
            List<T> share = inputs.subList(from, Math.min(inputs.size(), from + size));
            shares.add(pool.submit(() -> share.stream().map(work).toList()));
        }
        try {
            List<R> results = new ArrayList<>(inputs.size());
            for (Future<List<R>> share : shares) {
                results.addAll(share.get());
            }
            return results;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SnowmigException("The work was interrupted.", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
