package io.snowmig.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.snowmig.catalog.Definition;
import io.snowmig.catalog.FilteredKey;
import io.snowmig.catalog.ObjectKind;
import io.snowmig.catalog.ObjectName;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Log;
import io.snowmig.inventory.Estate;
import io.snowmig.inventory.Inventory;
import io.snowmig.inventory.Scope;
import io.snowmig.read.SourceSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerEstateTest {
    private final FakeServer fake = new FakeServer();

    @TempDir
    Path folder;

    private ServerEstate estate() {
        return new ServerEstate(fake.server(), folder.resolve("scripts"), "scripts", Log.SILENT);
    }

    private static Inventory inventory(Estate estate) {
        return Inventory.of(estate, Scope.select(estate.catalog(), ""), estate.catalog());
    }

    private static Definition find(Estate estate, String name) {
        return estate.catalog()
                .resolve(List.of(name), estate.catalog().objects().get(0).name())
                .orElseThrow();
    }

    @Test
    void tablesKeepTheirTypesKeysCollationsAndCounts() {
        int customer = fake.table("Customer", 3);
        int order = fake.table("Order] it's", 7);
        fake.add(
                CatalogView.COLUMNS,
                "id",
                order,
                "column_id",
                4,
                "name",
                "Code",
                "type_name",
                "varchar",
                "max_length",
                -1,
                "collation_name",
                "Greek_CI_AI");
        fake.add(
                CatalogView.COLUMNS,
                "id",
                order,
                "column_id",
                5,
                "name",
                "Total",
                "type_name",
                "numeric",
                "precision",
                9,
                "scale",
                2);
        fake.add(CatalogView.COLUMNS, "id", order, "column_id", 6, "name", "Twice", "type_name", "int");
        fake.add(CatalogView.COMPUTED, "id", order, "column_id", 6, "definition", "([Id]*(2))");
        fake.add(CatalogView.DEFAULTS, "id", order, "column_id", 5, "definition", "((0))");
        fake.add(CatalogView.IDENTITIES, "id", order, "column_id", 1, "seed", "10", "step", "-1");
        fake.add(CatalogView.KEYS, "id", order, "key_id", 2, "column_id", 3, "ignore_dup_key", 1);
        fake.add(
                CatalogView.FOREIGN_KEYS,
                "id",
                order,
                "key_id",
                9,
                "column_id",
                1,
                "referenced_object_id",
                customer,
                "referenced_column_id",
                1,
                "delete_referential_action_desc",
                "CASCADE",
                "update_referential_action_desc",
                "NO_ACTION");
        fake.add(CatalogView.CHECKS, "id", order, "name", "Owed]", "definition", "([Total]>=(0))");
        fake.add(CatalogView.CHECKS, "id", order, "name", "Late", "definition", "([Id]<(9))", "is_not_trusted", 1);
        fake.add(CatalogView.CHECKS, "id", order, "name", "Hidden from this login");
        fake.add(CatalogView.PROPERTIES, "id", order, "column_id", 5, "name", "MS_Description", "value", "What's owed");

        Estate estate = estate().whole();
        Definition.Table table = (Definition.Table) find(estate, "Order] it's");

        assertThat(inventory(estate).findings()).isEmpty();
        assertThat(inventory(estate).objects())
                .extracting(Inventory.Item::name, Inventory.Item::rows)
                .containsExactly(tuple("dbo.Customer", 3L), tuple("dbo.Order] it's", 7L));
        assertThat(table.columns().subList(0, 4))
                .extracting(column -> column.type().toString())
                .containsExactly("int", "nvarchar(20)", "varchar(max)", "decimal(9,2)");
        assertThat(table.columns().subList(1, 3))
                .extracting(column -> column.type().collationOrDefault().name())
                .containsExactly("Latin1_General_CS_AS", "Greek_CI_AI");
        assertThat(table.columns().get(0).identity()).isNotNull();
        assertThat(table.columns().get(3).defaultValue()).isNotNull();
        assertThat(table.columns().get(4).computed()).isNotNull();
        assertThat(table.primaryKey()).containsExactly("Id");
        assertThat(estate.catalog().ignoredDuplicates(table.name())).containsExactly(List.of("Name"));
        assertThat(table.foreignKeys()).extracting(key -> key.table().name()).containsExactly("Customer");
        assertThat(table.checks())
                .extracting(Definition.Check::name, Definition.Check::trusted)
                .containsExactly(tuple("Owed]", true), tuple("Late", false));
        assertThat(estate.catalog().description(table.name(), "Total")).contains("What's owed");
        assertThat(fake.statements).allMatch(sql -> sql.startsWith("select "));
    }

    @Test
    void aFilteredUniqueIndexIsAKeyOfItsRowsAlone() {
        int id = fake.table("Customer", 3);
        fake.add(CatalogView.KEYS, "id", id, "key_id", 2, "column_id", 3, "filter_definition", "([Id]>(0))");

        Estate estate = estate().whole();
        Definition.Table table = (Definition.Table) find(estate, "Customer");

        assertThat(estate.catalog().filteredKeys(table.name()))
                .extracting(FilteredKey::columns)
                .containsExactly(List.of("Name"));
        assertThat(table.uniqueKeys()).isEmpty();
    }

    @Test
    void temporalTablesPoliciesSequencesSynonymsAndTypesAreRead() {
        int history = fake.table("Past", 0);
        int table = fake.table("Price", 1);
        for (int part = 1; part <= 2; part++) {
            fake.add(
                    CatalogView.COLUMNS,
                    "id",
                    table,
                    "column_id",
                    3 + part,
                    "name",
                    "At" + part,
                    "type_name",
                    "datetime2",
                    "scale",
                    3,
                    "generated_always_type",
                    part,
                    "is_hidden",
                    1);
        }
        fake.add(CatalogView.TABLES, "id", table, "temporal_type", 2, "history_table_id", history);
        fake.add(
                CatalogView.PREDICATES,
                "id",
                fake.object("Own", "SP", null),
                "target_object_id",
                table,
                "is_enabled",
                1,
                "predicate_type_desc",
                "FILTER",
                "predicate_definition",
                "([dbo].[Mine]([Id]))");
        fake.add(
                CatalogView.SEQUENCES,
                "id",
                fake.object("Next", "SO", null),
                "type_name",
                "bigint",
                "seed",
                "5",
                "step",
                "2");
        fake.add(CatalogView.SYNONYMS, "id", fake.object("Cost", "SN", null), "base_object_name", "[dbo].[Price]");
        fake.add(
                CatalogView.TYPES,
                "id",
                0,
                "schema_name",
                "dbo",
                "name",
                "Phone",
                "type_name",
                "nchar",
                "max_length",
                16);
        fake.add(CatalogView.TYPES, "id", 0, "schema_name", "dbo", "name", "Ids", "type_table_object_id", history);

        Estate estate = estate().whole();
        Definition.Table price = (Definition.Table) find(estate, "Cost");

        assertThat(inventory(estate).findings()).isEmpty();
        assertThat(price.temporal())
                .isEqualTo(new Definition.Temporal(
                        "At1", "At2", find(estate, "Past").name()));
        assertThat(estate.catalog().dependencies(find(estate, "Own").name())).contains(price.name());
        assertThat(inventory(estate).resolved())
                .isEqualTo(Map.of(ObjectKind.SEQUENCE, 1, ObjectKind.SYNONYM, 1, ObjectKind.TYPE, 2));
        assertThat(new ServerRows(fake.server(), Map.of())
                        .relation(price.name(), List.of(), false)
                        .isFiltered())
                .isTrue();
    }

    @Test
    void aModuleGoesByItsPresentName() {
        fake.table("T", 1);
        fake.object("New", "V", "/* CREATE VIEW /* x */ y */ create view [old . one] . \"Old\" as select Id from T");

        assertThat(inventory(estate().whole()).objects())
                .extracting(Inventory.Item::name, Inventory.Item::dependsOn)
                .contains(tuple("dbo.New", List.of("dbo.T")));
    }

    @Test
    void whatTheServerDoesNotShowIsReported() {
        fake.table("T", 1);
        fake.object("Secret", "V", null);
        fake.object("Locked", "P", null);
        fake.object("Compiled", "FS", null);
        fake.object("t", "V", "create view t as select 1 as a");

        Inventory inventory = inventory(estate().whole());

        assertThat(inventory.objects()).hasSize(4);
        assertThat(inventory.findings())
                .extracting(Finding::file, Finding::code)
                .containsExactlyInAnyOrder(
                        tuple("scripts/Shop.dbo.Secret.sql", Code.HIDDEN_DEFINITION),
                        tuple("scripts/Shop.dbo.Locked.sql", Code.HIDDEN_DEFINITION),
                        tuple("scripts/Shop.dbo.Compiled.sql", Code.UNSUPPORTED_OBJECT),
                        tuple("scripts/Shop.dbo.t.sql", Code.UNSUPPORTED_OBJECT));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "USE Shop\nGO\n", "USE ShopInGit\nGO\n"})
    void theServerFillsOnlyTheGapsOfADump(String opening) throws IOException {
        fake.table("Own", 4);
        fake.table("Needed", 2);
        fake.table("Unused", 1);
        fake.object(
                "Inner",
                "V",
                "create view dbo.[Inner] as select n.Id from Needed n join Own o on 1 = 1 join Other.dbo.X x on 1 = 1");
        Path dump = Files.writeString(
                folder.resolve("dump.sql"),
                opening + "create table Own (Id int)\nGO\ncreate view [Outer] as select Id from dbo.[Inner]");

        Inventory inventory = inventory(estate().around(SourceSettings.of(dump)));

        assertThat(inventory.objects())
                .extracting(Inventory.Item::name, item -> item.file().equals("dump.sql"), Inventory.Item::rows)
                .containsExactlyInAnyOrder(
                        tuple("dbo.Own", true, 4L),
                        tuple("dbo.Outer", true, null),
                        tuple("dbo.Inner", false, null),
                        tuple("dbo.Needed", false, 2L));
        assertThat(inventory.missing()).containsExactly("Other.dbo.X");
    }

    @Test
    void maskedValuesAreNotTakenForTheSources() {
        int table = fake.table("Person", 1);
        fake.add(CatalogView.COLUMNS, "id", table, "column_id", 4, "name", "Pin", "type_name", "int", "is_masked", 1);

        assertThatThrownBy(() -> new ServerRows(fake.server(), Map.of())
                        .relation(new ObjectName("", "dbo", "Person"), List.of(), true))
                .hasMessageContaining("UNMASK");
    }
}
