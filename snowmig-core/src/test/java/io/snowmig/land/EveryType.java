package io.snowmig.land;

import io.snowmig.extract.ExtractSettings;
import io.snowmig.extract.Extracts;
import io.snowmig.rehearsal.Rehearsal;
import io.snowmig.rehearsal.SharedRehearsal;
import io.snowmig.result.Landing;
import io.snowmig.result.ModelColumn;
import io.snowmig.value.Columns;
import io.snowmig.value.RowSource;
import io.snowmig.warehouse.RelationName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** A table with a column of every type, and the awkward values of each. */
public final class EveryType {
    public static final List<ModelColumn> COLUMNS = Columns.of(
            "Id int!",
            "Flag bit",
            "Big bigint",
            "Exact decimal(38,10)",
            "Price money",
            "Single real",
            "Double float",
            "Code char(4)",
            "Words nvarchar(max)",
            "Bytes varbinary(9)",
            "Guid uniqueidentifier",
            "Day date",
            "Clock time(7)",
            "Small smalldatetime",
            "Moment datetime",
            "Fine datetime2(7)",
            "Zoned datetimeoffset(7)");

    public static final String EXTRACT = """
            Id,Flag,Big,Exact,Price,Single,Double,Code,Words,Bytes,Guid,Day,Clock,Small,Moment,Fine,Zoned
            1,1,9223372036854775807,9999999999999999999999999999.9999999999,-0.5000,0.15,0.1,"ab  ",\
            "Råde 😀, ""x""\r\nC:\\new\\",0x00FF5C,"6F9619FF-8B86-D011-B42D-00C04FC964FF",0001-01-01,23:59:59.9999999,\
            2079-06-06 23:59:00,1753-01-01 00:00:00.003,9999-12-31 23:59:59.9999999,2024-01-31 09:30:00.1234567 -03:30
            2,0,-1,0.0000000001,0.0000,3.4028235E+38,1.7976931348623157E+308,"    ","",0x,\\N,1582-10-10,\
            00:00:00.0000000,\\N,1969-12-31 23:59:59.997,0001-01-01 00:00:00.0000000,1969-12-31 23:59:59.0000001 +00:00
            3,\\N,\\N,\\N,\\N,\\N,\\N,\\N,\\N,\\N,\\N,\\N,\\N,\\N,\\N,\\N,\\N
            4,\\N,\\N,\\N,\\N,-1,4.9E-324,\\N,"\\N",\\N,\\N,\\N,\\N,\\N,\\N,\\N,\\N
            5,\\N,\\N,\\N,\\N,0,-7.999999999999999,\\N," # ' | ; ",\\N,\\N,\\N,\\N,\\N,\\N,\\N,\\N
            """;

    private EveryType() {}

    /** The rows of an extract with this content. */
    public static RowSource read(Path folder, String extract, List<ModelColumn> columns) throws IOException {
        Path own = Files.createTempDirectory(folder, "extracts");
        Files.writeString(own.resolve("t.csv"), extract);
        return Extracts.in(own, ExtractSettings.DEFAULT).find("t", columns).orElseThrow();
    }

    public static RelationName land(Path folder, Landing landing, RowSource rows) throws SQLException {
        try (Connection connection = SharedRehearsal.connect()) {
            Lander.land(connection, Rehearsal.DATABASE, "TEST_", landing, rows, folder);
        }
        return Lander.relation(Rehearsal.DATABASE, "TEST_", landing);
    }
}
