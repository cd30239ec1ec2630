package io.snowmig.report;

import io.snowmig.bind.Options;
import io.snowmig.catalog.Catalog;
import io.snowmig.convert.ConvertSettings;
import io.snowmig.convert.Converter;
import io.snowmig.convert.Draft;
import io.snowmig.deploy.Deployment;
import io.snowmig.diagnostic.Log;
import io.snowmig.inventory.Estate;
import io.snowmig.inventory.Scope;
import io.snowmig.layer.Layering;
import io.snowmig.parity.Difference;
import io.snowmig.parity.ParityResult;
import io.snowmig.parity.Verdict;
import io.snowmig.parity.Verdict.Status;
import io.snowmig.result.ConvertedObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A real conversion, with verdicts made up for it. */
record SampleRun(MigrationPage pages, Draft draft) {
    static final String AWKWARD = "dbo.</script><img src=x> & {{ \"q\" }} #?%";
    static final String VALUE = "<b>1</b><!-- ";
    static final String SHOP = """
            CREATE TABLE Buyer (Id int PRIMARY KEY, Name varchar(20), BossId int REFERENCES Buyer)
            CREATE TABLE Sale (No int PRIMARY KEY, BuyerId int REFERENCES Buyer, Qty int, Packs int NOT NULL)
            GO
            CREATE VIEW PerPack AS -- <script>document.title = 'ran'</script> \uD83D\uDE00
            SELECT No, Qty / Packs AS Each
            FROM Sale JOIN Buyer ON Buyer.Id = BuyerId WHERE Name = 'ann'
            GO
            CREATE VIEW [</script><img src=x> & {{ "q" }} #?%] AS SELECT No FROM PerPack
            GO
            CREATE PROCEDURE Remote AS SELECT * FROM OPENROWSET('MSOLEDBSQL', 'Server=x;PWD=hunter2;', 'SELECT 1') AS r
            GO
            CREATE VIEW Lost AS SELECT Id FROM Nowhere
            GO
            CREATE VIEW OverLost AS SELECT Id FROM Lost
            """;

    static SampleRun of(String script, Layering layering, Path project) {
        Catalog catalog = Estate.parse(script).catalog();
        var settings = new ConvertSettings(project, Options.DEFAULTS, null, null, layering);
        Draft draft = Converter.draft(catalog, Scope.select(catalog, null), settings, Log.SILENT);
        draft.write(settings.project(), Log.SILENT);
        return new SampleRun(new MigrationPage("A → B", "T-SQL", draft.conversion(), draft.details(), project), draft);
    }

    /** The object with the awkward name fails, and the others pass unless they are refused. */
    Page compared() {
        return compared(
                true,
                draft.conversion().objects().stream().map(SampleRun::verdict).toList());
    }

    Page compared(boolean built, List<Verdict> verdicts) {
        List<String> failures = built ? List.of() : List.of("A test failed.");
        Deployment deployment =
                new Deployment(1, true, "DB", "MIGRATION_1", "", 3, 4, 1, Map.of(), Map.of(), failures, false);
        return pages.compared(deployment, new ParityResult(1, verdicts), List.of());
    }

    private static Verdict verdict(ConvertedObject object) {
        if (object.status() == ConvertedObject.Status.REFUSED) {
            return new Verdict(
                    object.name(), Status.NOT_VERIFIED, "It was refused.", null, null, List.of(), List.of(), null);
        }
        Difference difference = new Difference(Difference.Kind.CHANGED, "No=1", "Each", VALUE, null);
        return object.name().equals(AWKWARD)
                ? new Verdict(AWKWARD, Status.FAIL, "1 row differs.", 2L, 2L, List.of(difference), List.of(), null)
                : new Verdict(object.name(), Status.PASS, null, 2L, 2L, List.of(), List.of(), null);
    }
}
