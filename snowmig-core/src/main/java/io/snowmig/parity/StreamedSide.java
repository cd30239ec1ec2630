package io.snowmig.parity;

import io.snowmig.value.RowSource;
import io.snowmig.warehouse.Queries;
import io.snowmig.warehouse.RowHash;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rows that are hashed in Java as they stream by. */
final class StreamedSide implements Side {
    private final RowSource source;
    private final Layout layout;
    private final Sample sample = new Sample();

    StreamedSide(RowSource source, Layout layout) {
        this.source = source;
        this.layout = layout;
    }

    @Override
    public Summary summary() {
        Digest digest = new Digest();
        List<Tally> tallies = layout.columns().stream().map(Tally::new).toList();
        boolean byRow = layout.isBucketedByRow();
        source.forEach(values -> {
            Queries.stopIfCancelled();
            List<@Nullable Object> normal = layout.normal(values);
            long hash = RowHash.ofValues(normal);
            long seed = byRow ? hash : layout.seed(normal);
            Row row = new Row(Digest.bucketOf(seed), hash, normal);
            digest.add(row.bucket(), 1, hash);
            sample.offer(row);
            for (int i = 0; i < normal.size(); i++) {
                tallies.get(i).add(normal.get(i));
            }
        });
        long rows = digest.count();
        return new Summary(
                digest, tallies.stream().map(tally -> tally.figures(rows)).toList());
    }

    @Override
    public void forEachIn(Summary summary, List<Integer> buckets, Consumer<Row> action) {
        BitSet wanted = new BitSet();
        buckets.forEach(wanted::set);
        source.forEach(values -> {
            Queries.stopIfCancelled();
            int bucket = Digest.bucketOf(layout.seed(values));
            if (wanted.get(bucket)) {
                List<@Nullable Object> normal = layout.normal(values);
                action.accept(new Row(bucket, RowHash.ofValues(normal), normal));
            }
        });
    }

    @Override
    public List<Row> sample(long rows) {
        return sample.rows();
    }
}
