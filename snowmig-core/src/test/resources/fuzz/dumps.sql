CREATE TABLE t (id int IDENTITY(10, 5) PRIMARY KEY, s char(2) DEFAULT 'x', d date NOT NULL DEFAULT GETDATE())
INSERT t DEFAULT VALUES
SET IDENTITY_INSERT dbo.t ON
INSERT [dbo].[t] ([d], [id]) VALUES (CAST(N'2020-01-01' AS Date), 40), (CONVERT(date, '03/04/2020', 103), 3)
SET IDENTITY_INSERT t OFF
DBCC CHECKIDENT (t, RESEED, 0)

CREATE TABLE t (a datetime, b datetime2(3), c time(3), d datetimeoffset(0), e smalldatetime)
SET DATEFORMAT dmy
INSERT t VALUES (CAST(0x00009CF100000000 AS DateTime), DATEADD(month, 1, '2024-01-31'), '04:05:06.1239', '1960-02-03 04:05:06 -05:30', GETDATE() - 1)
INSERT t (b) SELECT DATEFROMPARTS(2020, 4, 3) UNION ALL SELECT '3 Jan 99 4PM'

CREATE TABLE t (a decimal(6,2), b money, c int, d float, e bit, f real, g tinyint)
INSERT t VALUES (-CAST(1.005 AS decimal(5,3)), $1.5 * 3, 7 / 2 + 1.9 % 2, -2.5E10, 'true', TRY_CAST('1e3' AS real), 0x01)

CREATE TABLE t (a varchar(9), b nvarchar(max), c binary(2), d uniqueidentifier, e xml, f sql_variant)
INSERT t VALUES ('a' + CHAR(65), CONCAT(NCHAR(0x20AC), NULL, 1.50), 0x1, N'6f9619ff-8b86-d011-b42d-00c04fc964ff', '<a/>', NULL)
INSERT t (a, b) VALUES (REPLACE('aXbx', 'x', '$'), UPPER(LTRIM(RTRIM(N' a ')))), (REPLICATE('a', 3), ISNULL(NULL, SPACE(2)))

:setvar D Shop
CREATE DATABASE $(D) COLLATE Latin1_General_CI_AS
USE [$(D)]
EXEC sp_addtype code, 'decimal(5,2)', 'NOT NULL'
CREATE SEQUENCE s AS int START WITH 1 INCREMENT BY 2
CREATE SYNONYM y FOR dbo.t
CREATE TABLE t (id int IDENTITY, c code DEFAULT NEXT VALUE FOR s, v varchar(9), k AS id + 1)
CREATE UNIQUE INDEX i ON t (v) WITH (IGNORE_DUP_KEY = ON)
GO
DECLARE @v varchar(9) = 'a', @q nvarchar(99) = N'INSERT t (v) VALUES (''q'')'
EXEC (@q)
IF NOT EXISTS (SELECT * FROM t WHERE v = @v) INSERT y (v) VALUES (@v) ELSE RETURN
GO 2

CREATE TABLE p (id int PRIMARY KEY, n varchar(5)) CREATE TABLE t (id int REFERENCES p ON DELETE CASCADE, n varchar(5))
INSERT p VALUES (1, 'a'), (2, 'b') INSERT t VALUES (1, 'c')
UPDATE p SET n = 'z' WHERE id = 2 DELETE FROM p WHERE id IN (1) TRUNCATE TABLE t
MERGE t USING (VALUES (2, 'm')) m (id, n) ON t.id = m.id WHEN NOT MATCHED THEN INSERT (id, n) VALUES (m.id, m.n);

CREATE TABLE t (id int, n varchar(5)) INSERT t VALUES (1, 'a')
ALTER TABLE t ADD m int NOT NULL DEFAULT 3
ALTER TABLE t ALTER COLUMN n nvarchar(9)
ALTER TABLE t DROP COLUMN id
SELECT * INTO u FROM t
EXEC sp_rename 'u.n', 'e', 'COLUMN'
ALTER SCHEMA x TRANSFER dbo.u
GO
CREATE TRIGGER g ON t AFTER INSERT AS UPDATE a SET n = '' FROM t a

CREATE TABLE t (id int)
DECLARE @i int = 0
BEGIN TRY BEGIN TRAN WHILE @i < 3 BEGIN SET @i += 1 INSERT t VALUES (@i) END COMMIT END TRY BEGIN CATCH ROLLBACK END CATCH
IF OBJECT_ID('t', 'U') IS NOT NULL AND @@ERROR = 0 INSERT t VALUES (SCOPE_IDENTITY())
