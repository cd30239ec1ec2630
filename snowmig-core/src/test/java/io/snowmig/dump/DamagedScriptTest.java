package io.snowmig.dump;

import static org.assertj.core.api.Assertions.assertThatCode;

import io.snowmig.inventory.Estate;
import io.snowmig.inventory.Inventory;
import io.snowmig.inventory.Scope;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamagedScriptTest {
    private static final List<String> WORDS = List.of("""
            :setvar D Shop
            CREATE DATABASE $(D) COLLATE Latin1_General_CI_AS
            USE [$(D)]
            EXEC sp_addtype code , 'decimal(5,2)' , 'NOT NULL'
            CREATE SEQUENCE s AS int START WITH 1
            CREATE SYNONYM y FOR dbo.t
            CREATE TABLE t ( id int IDENTITY PRIMARY KEY , c code DEFAULT NEXT VALUE FOR s , d datetime , v varchar(9) , k AS id )
            ALTER TABLE t ADD CONSTRAINT f FOREIGN KEY ( c ) REFERENCES t
            CREATE UNIQUE INDEX i ON t ( v ) WITH ( IGNORE_DUP_KEY = ON )
            DROP INDEX t.j
            GO
            DECLARE @v varchar(9) = 'a' + CHAR( 65 ) , @q nvarchar(99) = N'CREATE VIEW w AS SELECT 1 x'
            EXEC ( @q )
            SELECT @v = REPLACE( @v , 'a' , 'b' )
            IF NOT EXISTS ( SELECT * FROM t WHERE v = @v ) INSERT y ( d , v ) VALUES ( GETDATE() - 1 , @v ) , ( DATEADD( day , 9999999 / 99 , 0x00 ) , NULL )
            INSERT t ( c , v ) SELECT - 1.5 * 2 , 'x' UNION ALL SELECT CAST( '1' AS int ) , 'z'
            DBCC CHECKIDENT ( t , RESEED , 0 )
            SELECT * INTO u FROM t
            MERGE u USING ( VALUES ( 1 ) ) m ( c ) ON 1 = 0 WHEN NOT MATCHED THEN INSERT ( c ) VALUES ( m.c ) ;
            EXEC sp_rename 'u.c' , 'e' , 'COLUMN'
            ALTER SCHEMA x TRANSFER dbo.u
            :r other.sql
            GO 2
            CREATE TRIGGER g ON t AFTER DELETE AS UPDATE a SET v = '' FROM t a
            """.replace("\n", " \n ").split(" "));

    @Test
    void damageGivesFindingsAndNeverACrash(@TempDir Path scratch) {
        Random random = new Random(1);
        for (int i = 0; i < Integer.getInteger("damaged.scripts", 300); i++) {
            List<String> words = new ArrayList<>(WORDS);
            for (int damage = 0; damage < 2; damage++) {
                words.set(
                        random.nextInt(words.size()),
                        random.nextInt(4) == 0 ? "" : WORDS.get(random.nextInt(WORDS.size())));
            }
            String script = String.join(" ", words);
            assertThatCode(() -> {
                        Estate estate = Estate.parse(script);
                        Inventory.of(estate, Scope.select(estate.catalog(), null), estate.catalog())
                                .summary();
                        DumpRows.open(estate, scratch, LocalDateTime.of(2024, 1, 1, 0, 0))
                                .close();
                    })
                    .as(script)
                    .doesNotThrowAnyException();
        }
    }
}
